package transport

import "time"

// Waited returns how long the datagram that a pipe's Receive last returned had
// been waiting to be polled, or 0 if the pipe has no method Waited to tell.
// A round trip should leave that time out.
func Waited(p Pipe) time.Duration {
	if timed, ok := p.(interface{ Waited() time.Duration }); ok {
		return timed.Waited()
	}
	return 0
}

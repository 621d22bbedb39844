// Package lan finds hosts on the local network, by multicast DNS. A host answers
// for the service _deadreckon._udp, and describes its match in the TXT record.
//
// Anyone on the network can answer, so what is found is only a suggestion.
// With DEADRECKON_LAN=off in the environment, nothing is asked or answered.
package lan

// Host is a match that has been found.
type Host struct {
	Name    string // of the host
	Address string // for dial.Parse, with the key's fingerprint
	Level   string
	Mode    string
	Players int // people, spectators too
	Places  int
	Locked  bool // it takes a password
}

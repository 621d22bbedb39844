// Package connect puts a game on the network with one call at each end.
//
// [Listen] takes one port number. On UDP it accepts desktop clients and WebRTC.
// On TCP it serves the game's page, WebRTC's signalling at /rtc, and a WebSocket
// at /ws for those whom UDP cannot reach. At /udp it tells a desktop that has an
// https link where to send UDP, and which key to expect. [Dial] takes what a person types or
// pastes, and uses the best transport that a desktop or a browser has. Whatever
// the transport, each end gets a [transport.Pipe].
//
// A listener bounds its connections and the size and time of each request, and
// refuses pages from other sites. [Config] is for a host that needs more: a
// router or a proxy in front of it, HTTPS, a key that lasts, or routes of its own.
//
// Listen, Dial and [Address] compile for GOOS=js too, so a game that uses only
// those needs no build tags. That build imports neither net/http nor pion.
package connect

// Package browser dials a host from a web page, and exists only for GOOS=js.
//
// It tries an unreliable WebRTC data channel, and falls back by itself to a
// WebSocket when that does not open in a few seconds. It calls the browser's own
// objects through syscall/js, so it adds almost nothing to the download. The
// host's sides are the packages webrtc and websocket.
package browser

package host

import (
	"crypto/subtle"
	"maps"
	"net/netip"
	"time"

	"deadreckon/game/internal/protocol"
)

const (
	maxTries    = 5 // wrong passwords from one address in triesWindow
	triesWindow = time.Minute
	maxGuessers = 1024
)

type guesses struct {
	count int
	since time.Duration
}

// household returns what counts as one guesser: an address, or in IPv6 the /64 that one home is given.
func household(remote string) string {
	address, err := netip.ParseAddr(remote)
	if err != nil || address.Unmap().Is4() {
		return remote
	}
	return netip.PrefixFrom(address.WithZone(""), 64).Masked().String()
}

func (h *Host) checkPassword(address string, hello protocol.Hello) (_ protocol.Goodbye, refused bool) {
	guessers := h.lobby.guessers
	maps.DeleteFunc(guessers, func(_ string, g guesses) bool { return h.now-g.since >= triesWindow })
	tried, known := guessers[address]
	right := sameSecret(hello.Password, h.options.Password)
	switch {
	case right && (h.peerWith(hello.Token) != nil || h.lobby.absentWith(hello.Token) >= 0):
		return protocol.Goodbye{}, false // one who has been let in is no guesser, whatever others at its address try
	case tried.count >= maxTries || !known && len(guessers) >= maxGuessers:
		return protocol.Goodbye{Reason: protocol.TooManyTries, Text: "too many wrong passwords; try again in a minute"}, true
	case right:
		return protocol.Goodbye{}, false
	case hello.Password == "":
		return protocol.Goodbye{Reason: protocol.WrongPassword, Text: "this match needs a password"}, true
	case !known:
		tried.since = h.now
	}
	tried.count++
	guessers[address] = tried
	return protocol.Goodbye{Reason: protocol.WrongPassword, Text: "wrong password"}, true
}

func sameSecret(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

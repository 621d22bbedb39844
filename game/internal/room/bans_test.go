package room

import "testing"

func TestAnIPv6HomeIsOneGuesser(t *testing.T) {
	if origin("2001:db8::1") != origin("2001:db8::ffff:2") || origin("2001:db8::1") == origin("2001:db8:0:1::1") ||
		origin("192.0.2.1") == origin("192.0.2.2") || origin("::ffff:192.0.2.1") == origin("::ffff:192.0.2.2") {
		t.Error("addresses are grouped wrongly")
	}
}

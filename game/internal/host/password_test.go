package host

import "testing"

func TestAnIPv6HomeIsOneGuesser(t *testing.T) {
	if household("2001:db8::1") != household("2001:db8::ffff:2") || household("2001:db8::1") == household("2001:db8:0:1::1") ||
		household("192.0.2.1") == household("192.0.2.2") || household("::ffff:192.0.2.1") == household("::ffff:192.0.2.2") {
		t.Error("households are drawn wrongly")
	}
}

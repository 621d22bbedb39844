//go:build !js

package connect

import (
	"strings"
	"testing"
)

func TestABadAddressGivesAPipeThatSaysWhatToType(t *testing.T) {
	for typed, want := range map[string]string{
		"":          "give the host's address",
		"two words": "such as 192.168.1.20:7777",
		"127.0.0.1": "as in 127.0.0.1:7777",
		"::1":       "as in [::1]:7777",
	} {
		if err := Dial(typed).Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", typed, err, want)
		}
	}
}

func TestAFingerprintIsNeverSilentlyIgnored(t *testing.T) {
	pipe := Dial("ws://127.0.0.1:7777/?fingerprint=00112233445566778899aabbccddeeff")
	if err := pipe.Err(); err == nil || !strings.Contains(err.Error(), "cannot check") {
		t.Errorf("dialling gives %v", err)
	}
}

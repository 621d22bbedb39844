package protocol

import (
	"encoding/hex"
	"os"
	"regexp"
	"strings"
	"testing"

	"deadreckon/game/internal/world"
	"deadreckon/net/link"
)

func TestThePacketOnTheProtocolPageMeansWhatThePageSays(t *testing.T) {
	page, err := os.ReadFile("../../../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	var packet []byte
	for _, line := range regexp.MustCompile(`(?m)^([0-9a-f]{2} )+ `).FindAllString(string(page), -1) {
		bytes, _ := hex.DecodeString(strings.ReplaceAll(line, " ", ""))
		packet = append(packet, bytes...)
	}
	host := link.New()
	host.Compact()
	for range 10 {
		host.Begin(0, nil)
	}
	seq, payload, err := host.Open(0, packet)
	if err != nil || seq != 5 || host.ReliableBytesReceived() != 8 {
		t.Fatalf("packet %d, with %d reliable bytes: %v", seq, host.ReliableBytesReceived(), err)
	}
	want := Input{Newest: 42, Changes: []Change{{42, MoveToward(world.Vec{Y: 1})}}, Sample: Sample{ID: world.Nobody}}
	var in Input
	err = in.Parse(payload, 0, 0)
	same(t, in, want, err)
	if t.Failed() {
		t.Logf("the input is % x", want.Append(nil))
	}
}

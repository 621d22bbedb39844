//go:build !js

package game_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"

	"deadreckon/game"
)

// A program runs a command as the shell would, and reads its JSON.
func ExampleMain() {
	var out bytes.Buffer
	status := game.Main(strings.Fields("sim -clients 2 -for 3s -net average -json"), &out, os.Stderr)
	var result struct {
		Algorithm            string
		Clients, Disconnects int
	}
	if err := json.Unmarshal(out.Bytes(), &result); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("status %d, %+v\n", status, result)
	// Output: status 0, {Algorithm:epadr Clients:2 Disconnects:0}
}

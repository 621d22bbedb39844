//go:build !js

package game_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"

	"deadreckon/game"
)

// A program runs a command as the shell would, and reads its JSON.
func ExampleSim() {
	var out bytes.Buffer
	if err := game.Sim([]string{"-clients", "2", "-for", "3s", "-net", "average", "-json"}, &out, os.Stderr); err != nil {
		log.Fatal(err)
	}
	var result struct {
		Algorithm            string
		Clients, Disconnects int
	}
	if err := json.Unmarshal(out.Bytes(), &result); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", result)
	// Output: {Algorithm:epadr Clients:2 Disconnects:0}
}

func ExampleExitCode() {
	wrongUsage := game.Sim([]string{"-algo", "psychic"}, io.Discard, io.Discard)
	badInput := game.Check([]string{"missing.tmj"}, io.Discard, io.Discard)
	fmt.Println(game.ExitCode(nil), game.ExitCode(badInput), game.ExitCode(wrongUsage))
	// Output: 0 1 2
}

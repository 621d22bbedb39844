//go:build !js

package main

import (
	"os"
	"strings"
	"testing"
)

func Example() {
	main()
	// Output:
	// the host says welcome
	// thing 1 rests 5.0 m east and 1.0 m up
}

func TestTheManualShowsThisProgram(t *testing.T) {
	program, err := os.ReadFile("main.go")
	if err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile("../../../docs/library.md")
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(page), "```go\n"+strings.TrimPrefix(string(program), "//go:build !js\n\n")+"```\n") {
		t.Error("docs/library.md does not hold main.go as it is")
	}
}

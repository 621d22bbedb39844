package match

import (
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"deadreckon/game/internal/cli"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

func parse(t *testing.T, args []string) (Options, transport.Conditions, string) {
	t.Helper()
	flags := cli.New("test", "", io.Discard)
	readMatch, readNetwork := AddFlags(flags), AddNetworkFlags(flags)
	if err := flags.NoFiles(append(args, "-seed", "1")); err != nil {
		t.Fatal(err)
	}
	match, err := readMatch()
	if err != nil {
		t.Fatal(err)
	}
	network, err := readNetwork("none")
	if err != nil {
		t.Fatal(err)
	}
	var warnings strings.Builder
	flags.PrintWarnings(&warnings)
	return match, network, warnings.String()
}

func TestSettingsTurnBackIntoTheirFlags(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile("link", []byte("5\n10\n"), 0o666)
	for _, line := range []string{
		"",
		"-level warren -mode horde -pace paper -goal 3 -round 1m -bots 5 -skill hard -drones 9 -scheduler edf -budget 1ms",
		"-algo snapshot -interval 100ms -delay 150ms -rate 12 -net poor -loss 0",
		"-algo epadr -scale 1.4 -radius 200 -converge 0 -rtt 33ms -loss 0.1 -burst 4 -capacity 3000 -queue 200ms",
		"-algo sdr -predict ahead",
		"-algo foresight -predict NONE",
		"-net mobile -rtt 100ms -jitter 15ms -loss 0.02 -burst 0",
		"-net wifi -downlink link",
		"-uplink link -dup 0.5",
	} {
		match, network, warnings := parse(t, strings.Fields(line))
		flags := slices.Concat(match.Flags(), NetworkFlags(network))
		matchAgain, networkAgain, _ := parse(t, flags)
		if warnings != "" || !reflect.DeepEqual(match, matchAgain) || !reflect.DeepEqual(network, networkAgain) {
			t.Errorf("%s came back as %s %s", line, flags, warnings)
		}
	}
}

func TestARecordedLinkOpensAsNotepadOrPowerShellSavesIt(t *testing.T) {
	t.Chdir(t.TempDir())
	read := func(text string) transport.Conditions {
		os.WriteFile("link", []byte(text), 0o666)
		_, network, _ := parse(t, []string{"-downlink", "link"})
		return network
	}
	for _, text := range []string{"\ufeff5\r\n9\r\n", "\xff\xfe5\x00\r\x00\n\x009\x00", "\xfe\xff\x005\x00\n\x009"} {
		if !reflect.DeepEqual(read(text), read("5\n9\n")) {
			t.Errorf("%q is another link than the plain file", text)
		}
	}
}

func TestEveryParameterIsHeededOrWarnedOf(t *testing.T) {
	for _, algorithm := range reckon.Algorithms() {
		spec, _ := reckon.Lookup(algorithm)
		for _, p := range reckon.Params() {
			value := p.Stops[len(p.Stops)-1]
			match, _, warnings := parse(t, []string{"-algo", string(algorithm), "-" + p.Name, p.Format(value)})
			options, err := match.HostOptions()
			if err != nil {
				t.Fatal(err)
			}
			heeded, warned := p.Get(options.Reckon) == value, strings.Contains(warnings, "-"+p.Name+" is ignored by "+string(algorithm))
			if heeded != spec.Has(p.Name) || warned == heeded {
				t.Errorf("-algo %s -%s: heeded %v, warnings %q", algorithm, p.Name, heeded, warnings)
			}
		}
	}
}

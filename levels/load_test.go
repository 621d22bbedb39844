package levels

import "testing"

func mustBuiltin(t testing.TB, name string) *Level {
	t.Helper()
	level, err := Builtin(name)
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func TestBuiltinsServeEveryMode(t *testing.T) {
	for _, name := range Names() {
		level := mustBuiltin(t, name)
		var teams [3]int
		for _, spawn := range level.Spawns {
			teams[spawn.Team]++
		}
		if len(level.Spawns) < 8 || teams[1] < 4 || teams[1] != teams[2] || len(level.Nests) < 4 {
			t.Errorf("%s has spawns by team %v and %d nests", name, teams, len(level.Nests))
		}
		items := map[Item]bool{}
		for _, f := range level.Fixtures {
			items[f.Item] = true
		}
		if !items[Health] || !items["scatter"] || !items["rocket"] || !items["rail"] {
			t.Errorf("%s offers only %v", name, items)
		}
	}
}

func TestBinaryRoundTrip(t *testing.T) {
	for _, name := range Names() {
		level := mustBuiltin(t, name)
		data, err := level.MarshalBinary()
		if err != nil {
			t.Fatal(err)
		}
		expectRoundTrip(t, level)
		var got Level
		for size := range len(data) {
			if got.UnmarshalBinary(data[:size]) == nil {
				t.Fatalf("%s cut to %d of %d bytes was accepted", name, size, len(data))
			}
		}
	}
}

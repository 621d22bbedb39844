package sim

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/room"
	"deadreckon/net/transport"
)

func locked(t *testing.T, password string) (*Match, host.Options) {
	o := options(t, "open")
	o.Password = password
	return start(t, o, 0, preset("good")), o
}

func withPassword(password, other string) func(*client.Options) {
	return func(o *client.Options) { o.Password, o.OtherPassword = password, other }
}

func TestThePasswordNeverTravelsAndAProofServesOnce(t *testing.T) {
	for _, hosts := range []string{"open sesame", "another", ""} {
		m, _ := locked(t, hosts)
		sent := new(bytes.Buffer)
		p := m.join(client.Options{Password: "open sesame"}, preset("poor"), func(h *host.Host, pipe transport.Pipe) { h.Admit(addressed{pipe, "192.0.2.1", sent}) })
		if m.Run(3 * time.Second); (p.Status == display.Playing) != (hosts != "another") || bytes.Contains(sent.Bytes(), []byte("sesame")) {
			t.Fatalf("with %q on the host: status %d, having sent %q", hosts, p.Status, sent)
		}
		if hosts != "open sesame" {
			continue
		}
		var overheard []byte
		for _, hello := range bytes.Split(sent.Bytes(), []byte("\x00{")) {
			if end := bytes.Index(hello, []byte(`"]}`)); end > 0 {
				overheard = append([]byte("\x00{"), hello[:end+3]...)
			}
		}
		near, far := transport.Loopback()
		m.Host.Admit(far)
		near.Send(m.Now, overheard)
		m.Step()
		if answer, _ := near.Receive(m.Now); !strings.Contains(string(answer), "wrong password") {
			t.Errorf("%q is answered %q on another pipe", overheard, answer)
		}
	}
}

// keyed is an end of a pipe that has seen a host's key.
type keyed struct {
	transport.Pipe
	fingerprint string
}

func (k keyed) Info() transport.Info { return transport.Info{Kind: "udp", Fingerprint: k.fingerprint} }

func TestAnImpostorCannotPassAProofOn(t *testing.T) {
	o := options(t, "open")
	o.Password, o.AdminKey = "sesame", adminKey
	for seen, want := range map[string]display.Status{"the host's": display.Playing, "an impostor's": display.Failed} {
		m := start(t, o, 0, preset("none"))
		dial := func() transport.Pipe {
			near, far := transport.Loopback()
			m.Host.Admit(keyed{far, "the host's"})
			return keyed{near, seen}
		}
		c := client.New(client.Options{Token: "t", Password: o.Password, Dial: dial})
		m.runWith(c, time.Second)
		var reply *room.Reply
		console := client.NewConsole(dial(), "", adminKey, "status")
		m.until(t, time.Second, "a reply", func() bool {
			reply, _ = console.Update(m.Now)
			return reply != nil
		})
		if c.Status != want || (reply.Outcome == room.Done) != (want == display.Playing) {
			t.Errorf("having seen %s key: status %d (%v), and the console says %q", seen, c.Status, c.Err, reply.Text)
		}
	}
}

func TestBothReadingsOfALinksPasswordAreOneTry(t *testing.T) {
	m, _ := locked(t, "a+b")
	for range 4 {
		m.enter(t, "Ann", withPassword("a c", "a+c")).mustBeOut(t, "wrong password")
	}
	if p := m.enter(t, "Ann", withPassword("a b", "a+b")); p.Status != display.Playing || p.Password() != "a+b" {
		t.Errorf("status %d with %q: %v", p.Status, p.Password(), p.Err)
	}
}

func TestOneWhoKnewTheOldPasswordHasNoMoreTriesAtTheNew(t *testing.T) {
	m, o := locked(t, "old")
	m.enter(t, "Ann", withPassword("old", "")).mustPlay(t)
	o.Password = "new"
	if err := m.Host.Reconfigure(o); err != nil {
		t.Fatal(err)
	}
	for range 5 {
		m.enter(t, "Ann", withPassword("old", "")).mustBeOut(t, "wrong password")
	}
	m.enter(t, "Ann", withPassword("new", "")).mustBeOut(t, "too many")
}

// BenchmarkAWrongPassword sets what a guess costs the host beside what it costs the guesser.
func BenchmarkAWrongPassword(b *testing.B) {
	key := room.Stretch(room.ForJoining, "sesame", "salt")
	b.Run("guesser", func(b *testing.B) {
		for b.Loop() {
			room.Stretch(room.ForJoining, "guess", "salt")
		}
	})
	b.Run("host", func(b *testing.B) {
		for b.Loop() {
			key.Proves(make([]byte, 32), room.Binding{Nonce: "nonce"}, "token")
		}
	})
}

package session

import (
	"testing"
	"testing/synctest"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// These tests run in synctest's bubble, so the server's goroutine sleeps in virtual time.

func solo(t *testing.T, network string) *Session {
	options, err := match.Default().HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	conditions, _ := transport.Preset(network)
	s, err := Host(options, Player{Name: "me", Conditions: conditions})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	if frames(2*time.Second, s); s.Client.Status != display.Playing {
		t.Fatalf("status %d: %v", s.Client.Status, s.Client.Err)
	}
	return s
}

func frames(length time.Duration, sessions ...*Session) {
	const frame = 10 * time.Millisecond
	for range length / frame {
		time.Sleep(frame)
		synctest.Wait()
		for _, s := range sessions {
			s.Update(client.Intent{})
		}
	}
}

func (s *Session) hostTick() (tick world.Tick) {
	synctest.Wait()
	s.Server.Do(func(h *host.Host) { tick = h.World().Tick })
	return tick
}

func (s *Session) expectTicks(t *testing.T, what string, want int, during func()) {
	t.Helper()
	before := s.hostTick()
	during()
	if got := s.hostTick().Since(before); got < want-want/50 || got > want+want/50 {
		t.Errorf("%s: %d ticks, want %d", what, got, want)
	}
}

func TestTheHostKeepsItsOwnTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := solo(t, "good")
		s.expectTicks(t, "with no frames", 120, func() { time.Sleep(2 * time.Second) })
		s.SetSpeed(0.25)
		s.expectTicks(t, "slowed", 60, func() { frames(4*time.Second, s) })
		s.SetPaused(true)
		s.expectTicks(t, "paused", 0, func() { frames(time.Minute, s) })
		for range 100 {
			s.expectTicks(t, "stepped", 1, s.Step)
			s.Update(client.Intent{})
		}
		s.SetPaused(false)
		s.SetSpeed(1000)
		s.expectTicks(t, "at top speed", 60*maxSpeed, func() { frames(time.Second, s) })
		if s.Client.Stats.Disconnects != 0 {
			t.Error("the client was dropped")
		}
	})
}

func TestASharedMatchPausesForItsGuestsToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := solo(t, "none")
		s.Share()
		guest := Join(func() transport.Pipe {
			near, far := transport.Loopback()
			s.Server.Admit(far)
			return near
		}, Player{})
		frames(time.Second, s, guest)
		guest.SetPaused(true)
		s.SetSpeed(2)
		s.expectTicks(t, "after a guest's pause and a change of speed", 60, func() { frames(time.Second, s, guest) })
		s.SetPaused(true)
		if frames(30*time.Second, s, guest); !s.Paused() || !guest.Paused() || guest.Client.Status != display.Playing {
			t.Errorf("paused %v and %v; the guest's status is %d", s.Paused(), guest.Paused(), guest.Client.Status)
		}
	})
}

func TestInSoloPlayTheTruthIsCurrent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := solo(t, "poor")
		interest := protocol.NoInterest()
		interest.Truth = true
		s.Client.SetInterest(interest)
		frames(2*time.Second, s)
		samples := 0
		for range 100 {
			frames(10*time.Millisecond, s)
			for _, sample := range s.Client.Debug.Samples {
				if samples++; s.hostTick().Since(sample.Tick) > 2 {
					t.Fatalf("a sample of tick %d came at tick %d", sample.Tick, s.hostTick())
				}
			}
		}
		if samples < 100 {
			t.Errorf("%d samples in a second", samples)
		}
	})
}

func TestAnEmptyServerCountsTicksButTheMatchWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		options, _ := match.Default().HostOptions()
		server, err := Serve(options)
		if err != nil {
			t.Fatal(err)
		}
		defer server.Close()
		time.Sleep(10 * time.Second)
		if tick := server.Status().Tick; tick < 580 || tick > 601 || (&Session{Server: server}).hostTick() != 0 {
			t.Errorf("the status has tick %d", tick)
		}
	})
}

func TestSoloPlayWaitsInAHiddenTabAndASharedMatchDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := solo(t, "average")
		s.SetHidden(true)
		s.expectTicks(t, "hidden", 0, func() { time.Sleep(time.Minute) })
		s.SetHidden(false)
		s.expectTicks(t, "shown again", 120, func() { frames(2*time.Second, s) })
		if s.Paused() || s.Client.Stats.Disconnects != 0 {
			t.Errorf("paused %v, after %d breaks", s.Paused(), s.Client.Stats.Disconnects)
		}
		s.Share()
		s.SetHidden(true)
		s.expectTicks(t, "shared", 120, func() { time.Sleep(2 * time.Second) })
	})
}

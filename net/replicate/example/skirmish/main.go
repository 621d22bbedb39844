// Skirmish is a small shooter on package replicate: 30 ticks a second, in metres,
// in a window or a browser. docs/library.md walks through it.
//
// rules.go is the game. shared.go, server.go and player.go make it multiplayer, and bolts.go
// adds projectiles. The rest draws it, plays it and measures it.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"runtime"
	"slices"
	"time"

	"deadreckon/net/connect"
	"deadreckon/net/transport"
)

func main() {
	log.SetFlags(0)
	o, err := parseOptions(os.Args[1:], os.Stderr)
	switch {
	case errors.Is(err, flag.ErrHelp):
	case err != nil:
		os.Exit(2)
	case o.sim:
		err = report(os.Stdout, o)
	case o.join != "" || runtime.GOOS == "js": // a page joins the host that served it
		err = play(transport.Impair(connect.Dial(o.join), o.network, o.seed))
	default:
		err = host(o)
	}
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		log.Fatal(err)
	}
}

func report(w io.Writer, o options) error {
	r, err := simulate(o)
	if err != nil {
		return err
	}
	if o.json {
		return json.NewEncoder(w).Encode(r)
	}
	_, err = fmt.Fprintf(w, "%.0f bytes a second for each player; near error %.3f m, mean error %.3f m; %.1f%% of %d hits counted\n",
		r.Total, r.NearMeanError, r.MeanError, 100*r.HitAgreement, r.HitsShown)
	return err
}

// host serves the game in real time. Its own player joins as any other does.
func host(o options) error {
	s, pilots, err := o.start(o.network)
	if err != nil {
		return err
	}
	var page fs.FS
	if o.page != "" {
		page = os.DirFS(o.page)
		if _, err := fs.Stat(page, "skirmish.wasm"); err != nil {
			return fmt.Errorf("%s has no skirmish.wasm: build it as docs/library.md says", o.page)
		}
	}
	listener, err := connect.Listen(o.listen, page)
	if err != nil {
		return err
	}
	defer listener.Close()
	for _, link := range listener.Links() {
		fmt.Println(link)
	}
	if !o.window {
		serve(s, listener, pilots)
	}
	go serve(s, listener, pilots)
	return play(transport.Impair(connect.Dial(listener.Links()[0]), o.network, o.seed))
}

// serve never returns. It counts ticks from its start, so that a late one is made up.
func serve(s *server, listener *connect.Listener, pilots []*autopilot) {
	for start := time.Now(); ; time.Sleep(time.Duration(s.tick)*time.Second/tickRate - time.Since(start)) {
		for pipe, ok := listener.Accept(); ok; pipe, ok = listener.Accept() {
			s.Join(pipe) // step reports any error
		}
		if err := s.step(time.Since(start)); err != nil {
			log.Fatal(err)
		}
		pilots = slices.DeleteFunc(pilots, func(p *autopilot) bool { return p.play(time.Since(start), true) != nil })
	}
}

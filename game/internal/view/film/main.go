//go:build e2e

// Film records a match as a PNG or a GIF, by the name of the file that it is given.
//
// The host, the client and the drawing are the game's own, and the autopilot
// plays. The match runs in virtual time, so a slow machine makes the same smooth film.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/view/arena"
	"deadreckon/game/internal/view/clip"
	"deadreckon/game/internal/view/overlay"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/view/paint"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

const (
	frameTicks = 3                // 20 frames a second, which a GIF can time exactly
	patience   = 30 * time.Minute // of match time
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "film:", err)
		os.Exit(1)
	}
}

func run() error {
	match := match.Default()
	flag.StringVar(&match.Level, "level", "", "the level")
	flag.StringVar((*string)(&match.Mode), "mode", string(match.Mode), "the mode")
	flag.StringVar((*string)(&match.Algorithm), "algo", string(match.Algorithm), "the algorithm")
	flag.IntVar(&match.Bots, "bots", match.Bots, "the number of bots")
	flag.IntVar(&match.Drones, "drones", 0, "the number of drones")
	flag.DurationVar(&match.Budget, "budget", match.Budget, "the scheduler's budget")
	flag.Uint64Var(&match.Seed, "seed", match.Seed, "the seed")
	var (
		shown   = flag.String("overlays", "all", "the overlays")
		network = flag.String("net", "average", "the network preset")
		width   = flag.Float64("width", 1000, "the window's width")
		height  = flag.Float64("height", 750, "the window's height")
		density = flag.Float64("density", 1, "the pixels in one of the window's units")
		start   = flag.Duration("start", 20*time.Second, "the earliest time for the picture, or for the film's start")
		length  = flag.Duration("length", 4*time.Second, "the film's length")
		scores  = flag.Bool("scores", false, "show the scoreboard")
	)
	flag.Parse()
	conditions, known := transport.Preset(*network)
	if flag.NArg() != 1 || !known {
		return errors.New("give a known network preset and one file, ending in .png or .gif")
	}
	c, err := newCamera(match, conditions)
	if err != nil {
		return err
	}
	if c.overlays.Shown, err = choice.Parse(*shown); err != nil {
		return err
	}
	c.overlays.Network, c.options.Scoreboard, c.screen = *network, *scores, paint.NewScreen(*width, *height, *density)
	c.wait, c.wanted = world.Ticks(*start), 1
	animated := filepath.Ext(flag.Arg(0)) == ".gif"
	if animated {
		c.wanted = max(1, world.Ticks(*length)/frameTicks)
	}
	if err := ebiten.RunGame(c); err != nil {
		return err
	}
	var file bytes.Buffer
	if animated {
		err = clip.EncodeGIF(&file, slices.Values(c.frames), world.Duration(frameTicks))
	} else {
		err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, c.frames[0])
	}
	if err != nil {
		return err
	}
	return os.WriteFile(flag.Arg(0), file.Bytes(), 0o644)
}

// camera is a game that plays a match and keeps its frames.
type camera struct {
	match    *sim.Match
	player   *sim.Player
	view     *arena.View
	options  arena.Options
	overlays *overlay.Overlays
	canvas   paint.Canvas
	screen   paint.Screen

	wait   int // ticks until the next frame
	wanted int
	frames []*image.RGBA
}

func newCamera(match match.Options, conditions transport.Conditions) (*camera, error) {
	options, err := match.HostOptions()
	if err != nil {
		return nil, err
	}
	c := &camera{view: arena.New(nil), overlays: overlay.New()}
	if c.match, err = sim.NewMatch(options); err != nil {
		return nil, err
	}
	c.player = c.match.JoinAsLocal(client.Options{Name: "Autopilot"}, conditions)
	c.options = arena.Options{HUD: true, Floor: c.overlays.DrawFloor, Above: c.overlays.DrawAbove}
	c.overlays.Conditions = conditions
	c.overlays.Clock = func() time.Time { return time.Time{}.Add(c.match.Now) }
	return c, nil
}

func (c *camera) Layout(int, int) (int, int) { return c.screen.PixelW, c.screen.PixelH }

func (c *camera) Update() error {
	if len(c.frames) == c.wanted {
		return ebiten.Termination
	}
	for ; c.wait > 0; c.wait-- {
		if c.match.Now > patience {
			return errors.New("the autopilot never lived for as long as the film")
		}
		c.match.Step()
		c.view.Update(&c.player.State, world.Duration(1))
		c.player.SetInterest(c.overlays.Update(&c.player.State))
		if c.player.Thing(c.player.Setup.You) == nil { // a death spoils the take
			c.frames, c.wait = nil, max(c.wait, world.TickRate)
		}
	}
	return nil
}

func (c *camera) Draw(target *ebiten.Image) {
	if c.wait > 0 {
		return
	}
	c.canvas.Begin(target, c.screen)
	c.view.Draw(&c.canvas, c.overlays.Layout(c.screen.Bounds()), c.options)
	c.overlays.Draw(&c.canvas, c.view.Viewport())
	c.canvas.End()
	frame := image.NewRGBA(target.Bounds())
	target.ReadPixels(frame.Pix)
	c.frames, c.wait = append(c.frames, frame), frameTicks
}

package main

import (
	"fmt"
	"image/color"
	"runtime"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

const (
	pixels    = 40 // to a metre
	flashTime = 100 * time.Millisecond
)

var (
	floorColor  = color.RGBA{24, 28, 36, 255}
	pillarColor = color.RGBA{70, 78, 92, 255}
	ownColor    = color.RGBA{80, 190, 255, 255}
	otherColor  = color.RGBA{255, 140, 60, 255}
	healthColor = color.RGBA{90, 220, 120, 255}
	flashColor  = color.RGBA{255, 240, 170, 255}
)

// window is a player with keys, a mouse and a screen.
type window struct {
	*player
	start time.Time
	angle float64
	lines []line
	err   error // why the connection has ended
}

type line struct {
	from, to vec
	until    time.Duration
}

func play(pipe transport.Pipe) error {
	p, err := newPlayer(pipe)
	if err != nil {
		return err
	}
	defer p.Close()
	ebiten.SetWindowTitle("Skirmish")
	ebiten.SetWindowSize(arenaWidth*pixels, arenaHeight*pixels)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(&window{player: p, start: time.Now()})
}

func (w *window) Layout(int, int) (int, int) { return arenaWidth * pixels, arenaHeight * pixels }

func (w *window) Update() error {
	held := func(keys ...ebiten.Key) bool { return slices.ContainsFunc(keys, ebiten.IsKeyPressed) }
	keys := Keys{held(ebiten.KeyW, ebiten.KeyUp), held(ebiten.KeyS, ebiten.KeyDown), held(ebiten.KeyA, ebiten.KeyLeft), held(ebiten.KeyD, ebiten.KeyRight)}
	x, y := ebiten.CursorPosition()
	now := time.Since(w.start)
	w.angle = angleOf(vec{X: float64(x), Y: float64(y)}.Scale(1.0 / pixels).Sub(w.placeOf(w.Self())))
	fire := noWeapon
	if ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) || held(ebiten.KeySpace) {
		fire = rifle
	} else if ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || held(ebiten.KeyE) {
		fire = launcher
	}
	w.err = w.frame(now, keys, w.angle, fire)
	if w.err != nil && runtime.GOOS != "js" { // a page stays, to say why
		return w.err
	}
	w.lines = slices.DeleteFunc(w.lines, func(l line) bool { return now > l.until })
	for _, t := range w.flashes {
		if from := w.placeOf(t.Shooter); from != (vec{}) {
			w.lines = append(w.lines, line{from, from.Add(heading(t.Angle).Scale(t.Length)), now + flashTime})
		}
	}
	for _, spark := range w.sparks {
		across := vec{X: -spark.Heading.Y, Y: spark.Heading.X}.Scale(bodyWidth / 3)
		w.lines = append(w.lines, line{spark.End.Sub(across), spark.End.Add(across), now + flashTime})
	}
	return nil
}

// placeOf returns where a body is shown, or the corner if it is not.
func (w *window) placeOf(id reckon.ID) vec {
	if id == w.Self() {
		at, _ := w.moves.Shown()
		return at
	}
	shown, _ := w.Copy(id)
	return shown.Shown
}

func (w *window) Draw(screen *ebiten.Image) {
	screen.Fill(floorColor)
	for _, pillar := range pillars {
		disc(screen, pillar, pillarRadius, pillarColor)
	}
	for _, l := range w.lines {
		stroke(screen, l.from, l.to, 0.04, flashColor)
	}
	for _, at := range w.flights.All() {
		disc(screen, at, boltRadius, flashColor)
	}
	for id, status := range w.statuses.All() {
		at, angle, tint := w.placeOf(id), status.Aim.Angle, otherColor
		if id == w.Self() {
			angle, tint = w.angle, ownColor
		}
		if at == (vec{}) {
			continue
		}
		disc(screen, at, bodyWidth/2, tint)
		stroke(screen, at, at.Add(heading(angle).Scale(bodyWidth*0.8)), 0.1, tint)
		bar := at.Add(vec{X: -bodyWidth / 2, Y: -bodyWidth * 0.8})
		stroke(screen, bar, bar.Add(vec{X: bodyWidth * float64(status.Health) / fullHealth}), 0.08, healthColor)
		ebitenutil.DebugPrintAt(screen, fmt.Sprint(status.Score), int(at.X*pixels)-3, int((at.Y+bodyWidth/2)*pixels))
	}
	switch own, ok := w.statuses.Of(w.Self()); {
	case w.err != nil:
		ebitenutil.DebugPrint(screen, w.err.Error()+"\nReload the page to join again.")
	case ok:
		ebitenutil.DebugPrint(screen, fmt.Sprintf("Score %d   Health %d   Ping %d ms   WASD moves, the left button shoots, the right fires bolts", own.Score, own.Health, w.RTT().Milliseconds()))
	default:
		ebitenutil.DebugPrint(screen, "Joining...")
	}
}

func disc(screen *ebiten.Image, at vec, radius float64, tint color.Color) {
	vector.FillCircle(screen, float32(at.X*pixels), float32(at.Y*pixels), float32(radius*pixels), tint, true)
}

func stroke(screen *ebiten.Image, from, to vec, width float64, tint color.Color) {
	vector.StrokeLine(screen, float32(from.X*pixels), float32(from.Y*pixels), float32(to.X*pixels), float32(to.Y*pixels), float32(width*pixels), tint, true)
}

package replicate

import (
	"errors"
	"math"

	"deadreckon/net/bitpack"
	"deadreckon/net/reckon"
)

// A player's projectile flies on their own screen, and ends at what it strikes there. The host is
// told its start, and later how far it flew and where that screen showed what it hit. The path and
// the speed are the host's own, so the distance fixes both the place and the time of a hit.
//
// projectiles.go is the client's end, and hits.go the host's. incoming.go draws other people's.

// ProjectileID names one projectile. A player's own has the number of the action that fired it.
type ProjectileID struct {
	Owner  reckon.ID
	Shot   ActionNumber
	Pellet uint8
}

// Projectile flies in a straight line at a steady speed. Client and host each work it out from the shot.
type Projectile struct {
	ProjectileID
	Kind          uint8      // the game's own, such as a weapon
	From, Heading reckon.Vec // Heading has the length 1
	Speed         float64    // a second
	Length        float64    // to its wall, or the end of its range
	Radius        float64    // by which it may miss a body and still strike it
	Blast         float64    // the radius within which its end hits bodies too, or 0
}

// At returns its place once it has flown a distance.
func (p *Projectile) At(flown float64) reckon.Vec { return p.From.Add(p.Heading.Scale(flown)) }

// BlastAt returns the middle of its blast, which is a hair short of its end, and so outside the wall that it met.
func (p *Projectile) BlastAt(flown float64) reckon.Vec {
	return p.At(max(flown-p.Blast/64, 0))
}

var errBadProjectile = errors.New("a projectile needs a finite From, Heading and Length, and a Speed above 0")

func (p *Projectile) sound() bool {
	return p.Speed > 0 && p.Length >= 0 && finite(p.Speed+p.Length+p.From.Len()+p.Heading.Len())
}

// ticksTo returns how long it takes to fly a distance.
func (p *Projectile) ticksTo(flown float64, rate tickRate) float64 {
	return flown / p.Speed * float64(rate)
}

// Target is a round body that projectiles can hit.
type Target struct {
	ID    reckon.ID
	Life  uint8
	At    reckon.Vec
	Width float64
}

// Landing is the end of a projectile. Its Hits are valid until the next Fly or Play.
type Landing struct {
	Projectile
	Flown float64
	End   reckon.Vec
	Hits  []Hit
}

// Hit is a body that a projectile struck, or that its blast caught.
type Hit struct {
	Sighting
	Direct bool
	Ruling Ruling // the host's
}

// impactTargets is how many hits fit in one impact. A larger blast takes several.
const impactTargets = 8

// impact is a Landing on the wire. Its distances are in grains.
type impact struct {
	shot    ActionNumber
	pellet  uint8
	early   bool // it ended before its Length,
	flown   uint32
	direct  bool // on the first of targets
	count   uint8
	targets [impactTargets]impactTarget
}

type impactTarget struct {
	id   reckon.ID
	life uint8
	x, y int32 // from the projectile's end
}

var (
	pelletTiers = []int{0, 3, 8}
	flownTiers  = []int{10, 12, 32}
	idTiers     = []int{4, 7, 12}
)

const offsetOrder = 6

// grainOf returns the step to which an impact's distances are rounded.
func grainOf(config reckon.Config) float64 { return cellOf(config) / 4 }

// distance returns how far a projectile flew.
func (i *impact) distance(p *Projectile, grain float64) float64 {
	if i.early {
		return min(float64(i.flown)*grain, p.Length)
	}
	return p.Length
}

func targetOf(t *Target, end reckon.Vec, grain float64) impactTarget {
	return impactTarget{t.ID, t.Life, int32(math.Round((t.At.X - end.X) / grain)), int32(math.Round((t.At.Y - end.Y) / grain))}
}

func (t impactTarget) place(end reckon.Vec, grain float64) reckon.Vec {
	return end.Add(reckon.Vec{X: float64(t.x), Y: float64(t.y)}.Scale(grain))
}

func (i *impact) Pack(w *bitpack.Writer) {
	w.Put(uint32(i.shot), 8)
	w.Tiered(uint32(i.pellet), pelletTiers...)
	if w.Flag(i.early) {
		w.Tiered(i.flown, flownTiers...)
	}
	w.Flag(i.direct)
	for _, t := range i.targets[:i.count] {
		w.Flag(true)
		w.Tiered(uint32(t.id), idTiers...)
		w.Put(uint32(t.life), 8)
		w.Signed(t.x, offsetOrder)
		w.Signed(t.y, offsetOrder)
	}
	w.Flag(false)
}

func (i *impact) Unpack(r *bitpack.Reader) {
	if *i = (impact{shot: ActionNumber(r.Get(8)), pellet: uint8(r.Tiered(pelletTiers...)), early: r.Flag()}); i.early {
		i.flown = r.Tiered(flownTiers...)
	}
	for i.direct = r.Flag(); more(r, int(i.count), impactTargets); i.count++ {
		i.targets[i.count] = impactTarget{reckon.ID(r.Tiered(idTiers...)), uint8(r.Get(8)), r.Signed(offsetOrder), r.Signed(offsetOrder)}
	}
	r.Require(!i.direct || i.count > 0)
}

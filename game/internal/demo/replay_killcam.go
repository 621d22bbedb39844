package demo

import (
	"cmp"
	"fmt"
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// A killcam shows the victim's last two seconds: quickly at first, and slowly up to the shot.
const (
	killcamFrames = 2 * world.TickRate
	slowFrames    = world.TickRate / 4
	quickShare    = 0.55 // of its playing time
)

// Killcam explains one death.
type Killcam struct {
	Replay *Replay // the victim's
	Kill   Kill

	Title    string // for anyone
	Obituary string // for the victim
	Sentence string // empty unless lag explains something that the victim would have noticed
	Marks    []Mark
	ToKiller world.Vec // from the victim at the end; zero if not known

	from, end int // frames
}

// Witness is one of the three who saw a death.
type Witness uint8

// The witnesses.
const (
	Victim Witness = iota
	Shooter
	Host
)

// Mark is where one witness had the victim.
type Mark struct {
	Witness Witness
	Label   string
	At      world.Vec
}

// NewKillcam prepares the killcam of one of a demo's kills.
func NewKillcam(d *Demo, kill Kill) *Killcam {
	first, viewpoint := d.Round(kill.Frame).First, Viewpoint{}
	victim := d.Player(kill.Victim, kill.Frame).Name
	if d.Origin != FromGuest || kill.Victim != d.Settings(kill.Frame).You {
		viewpoint.Player = victim
	}
	k := &Killcam{Replay: NewReplay(d, viewpoint), Kill: kill, end: max(kill.Frame-max(kill.Late, 1), first)}
	k.from = max(k.end-killcamFrames, first)
	k.Replay.Jump(float64(k.end))

	killer, victim := k.killer(), cmp.Or(victim, "Someone")
	switch {
	case kill.Killer == world.Nobody:
		k.Title, k.Obituary = victim+" was killed", "You were killed"
	case kill.Killer == kill.Victim:
		k.Title, k.Obituary = victim+" was caught in their own blast", "Caught in your own blast"
	default:
		k.Title, k.Obituary = victim+" was killed by "+killer, "Killed by "+killer
		if kill.Judged == protocol.Untold && (kill.KillerKind != world.Avatar || d.Player(kill.Killer, kill.Frame).Control == world.Bot) {
			k.Kill.Judged, k.Kill.Seen = protocol.ByTruth, kill.At // that much is known of any host
		}
	}
	from := kill.From
	if shooter := k.Replay.Thing(kill.Killer); from == nil && shooter != nil {
		from = PlaceOf(shooter.Pos) // as the victim's screen had it
	}
	if surprise := k.surprise(from); surprise != "" {
		k.Sentence = k.cause(killer) + "; " + surprise + "."
	}
	k.mark()
	if at := k.Replay.Eye; from != nil {
		k.ToKiller = from.Vec().Sub(at)
	}
	k.Replay.Jump(float64(k.from))
	return k
}

// Moment returns the frame to show once a share of the playing time has passed.
func (k *Killcam) Moment(share float64) float64 {
	slow := float64(max(k.end-slowFrames, k.from))
	if share < quickShare {
		return float64(k.from) + (slow-float64(k.from))*max(share, 0)/quickShare
	}
	return slow + (float64(k.end)-slow)*min((share-quickShare)/(1-quickShare), 1)
}

// Projectile returns where the killer's screen had the fatal projectile at a share of the playing time, if it was in flight.
// The victim's own screen may have heard of it only with the death. A blast's start is not known.
func (k *Killcam) Projectile(share float64) (at world.Vec, flying bool) {
	kill := &k.Kill
	if kill.Judged != protocol.OnScreen || kill.From == nil || kill.Seen == nil || kill.Weapon.Instant() || kill.Weapon.Spec().Splash > 0 {
		return at, false
	}
	back := kill.From.Vec().Sub(kill.Seen.Vec())
	toGo := (float64(k.end) - k.Moment(share)) * k.Replay.Setup.Rules.Speed(kill.Weapon) / world.TickRate
	return kill.Seen.Vec().Add(back.Unit().Scale(toGo)), toGo <= back.Len()
}

// Slowed reports whether that share of the playing time is in the slow part, or after it.
func (k *Killcam) Slowed(share float64) bool { return share >= quickShare }

func (k *Killcam) killer() string {
	kill := &k.Kill
	if breed, declared := k.Replay.Objectives.Breed(kill.Killer); declared {
		return "a " + breed.Name
	}
	if kill.KillerKind != world.Avatar {
		return "a " + kill.KillerKind.Spec().Name
	}
	return cmp.Or(k.Replay.Player(kill.Killer).Name, "someone who has left")
}

// cause says whose lag it was.
func (k *Killcam) cause(killer string) string {
	kill := &k.Kill
	switch age := world.Duration(kill.Age).Round(time.Millisecond).Milliseconds(); {
	case kill.Judged != protocol.OnScreen || kill.Age == 0:
		return "Your last moves had not yet reached the host"
	case kill.Weapon.Instant():
		return fmt.Sprintf("%s saw you %d ms in the past", killer, age)
	default:
		return fmt.Sprintf("%s saw the %s hit you %d ms before the host knew", killer, kill.Weapon.Spec().Name, age)
	}
}

// surprise says how the victim's own screen differed from what the blow was judged by.
// It is empty unless that is known, and the victim was behind cover or clear of the place.
func (k *Killcam) surprise(from *Place) string {
	kill := &k.Kill
	judged, self, where := cmp.Or(kill.Seen, kill.At), kill.Self, "on your screen"
	if k.Replay.Player(kill.Victim).Control == world.Bot {
		self, where = kill.At, "on the host"
	}
	if self == nil || judged == nil || kill.Judged == protocol.Untold {
		return ""
	}
	if from != nil && (kill.From != nil || kill.Weapon.Instant()) && !kill.Weapon.Melee() {
		if depth, cover := behindCover(k.Replay.Terrain, from.Vec(), self.Vec(), judged.Vec()); depth >= 1 {
			return fmt.Sprintf("%s you were already %s behind the %s", where, cells(depth), cover)
		}
	}
	if off := self.Vec().Dist(judged.Vec()); off >= world.Avatar.Spec().Width {
		return fmt.Sprintf("%s you were %s from where you were hit", where, cells(off))
	}
	return ""
}

func cells(length float64) string {
	if text := fmt.Sprintf("%.0f", length); text != "1" {
		return text + " cells"
	}
	return "1 cell"
}

// behindCover returns how far an avatar at self must go toward exposed before a shot
// from a place could reach any of it, and what hides it. That is 0 if it is in the open, or if both are hidden.
func behindCover(t *world.Terrain, from, self, exposed world.Vec) (depth float64, cover string) {
	const stride, rays = 0.5, 8
	radius := world.Avatar.Spec().Width / 2
	reaches := func(ray func(from, heading world.Vec, limit float64) float64, body world.Vec) bool {
		way := body.Sub(from).Unit()
		for i := -rays; i <= rays; i++ {
			heading := body.Add(world.Vec{X: -way.Y, Y: way.X}.Scale(radius * 0.999 * float64(i) / rays)).Sub(from).Unit()
			if length, hit := world.Strike(from, heading, body, radius); hit && ray(from, heading, length) >= length {
				return true
			}
		}
		return false
	}
	if cover = "wall"; reaches(t.WallRay, self) {
		cover = "door"
	}
	for way := exposed.Sub(self); depth <= way.Len()+stride; depth += stride {
		if reaches(t.Ray, self.Add(way.Unit().Scale(depth))) {
			return depth, cover
		}
	}
	return 0, ""
}

func (k *Killcam) mark() {
	seen := k.Kill.Seen
	if k.Kill.Judged == protocol.ByTruth {
		seen = nil // a script has no screen, and what it aimed by is not recorded
	}
	for witness, place := range [...]*Place{Victim: k.Kill.Self, Shooter: seen, Host: k.Kill.At} {
		if label := [...]string{"where you saw yourself", "where the shooter saw you", "where the host had you"}[witness]; place != nil {
			k.Marks = append(k.Marks, Mark{Witness(witness), label, place.Vec()})
		}
	}
}

package sim

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/scripting"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

const longestSim = 7 * 24 * time.Hour

// Simulation is a match of autopilots, as flags describe it.
type Simulation struct {
	Match      match.Options
	Conditions transport.Conditions
	Clients    int
	Pilot      PilotStyle
	Weapon     *world.Weapon // nil leaves it to the pilots
	Length     time.Duration
	Overlays   Overlays
}

// AddFlags declares the flags of a simulation. Call the result after parsing.
func AddFlags(flags *cli.Flags) func() (Simulation, error) {
	var s Simulation
	flags.IntVar(&s.Clients, "clients", 4, "clients on autopilot; with 0, the bots play alone")
	flags.DurationVar(&s.Length, "for", time.Minute, "match time to measure")
	readMatch, readNetwork, readPilot := match.AddFlags(flags), match.AddNetworkFlags(flags), AddPilotFlag(flags)
	// Bots that followed a lone pilot would make up for a worse netcode.
	skill := flags.Lookup("skill")
	skill.DefValue = scripting.MixedSkill
	_ = skill.Value.Set(skill.DefValue) // it takes any text
	readWeapon := addWeaponFlag(flags)
	readOverlays := AddOverlaysFlag(flags)
	return func() (_ Simulation, err error) {
		if s.Clients < 0 || s.Clients > room.MaxClients {
			return s, cli.Usagef("-clients must be from 0 to %d, not %d", room.MaxClients, s.Clients)
		}
		if s.Length <= 0 || s.Length > longestSim {
			return s, cli.Usagef("-for must be above 0 and at most %v, not %v", longestSim, s.Length)
		}
		if s.Match, err = readMatch(); err != nil {
			return s, err
		}
		if !flags.Given("seed") {
			s.Match.Seed = 1
		}
		s.Match.Stay = s.Match.Level != ""
		if s.Pilot, err = readPilot(); err != nil {
			return s, err
		}
		if s.Weapon, err = readWeapon(); err != nil {
			return s, err
		}
		if s.Overlays, err = readOverlays(); err != nil {
			return s, err
		}
		s.Conditions, err = readNetwork("none")
		return s, err
	}
}

// Inputs returns the names that may be of files which the simulation reads.
func (s Simulation) Inputs() []string {
	return append(s.Match.Inputs(), s.Conditions.Downlink.Name(), s.Conditions.Uplink.Name())
}

// Run plays the match. What its scripts print goes to prints, with the match's time.
func (s Simulation) Run(ctx context.Context, prints io.Writer) (Result, error) {
	trial, err := s.Trial(prints)
	if err != nil {
		return Result{}, err
	}
	return s.RunTrial(ctx, trial)
}

// Trial reads the levels and scripts, so that the caller can add a recorder before RunTrial.
func (s Simulation) Trial(prints io.Writer) (Trial, error) {
	options, err := s.Match.HostOptions()
	return Trial{Host: options, Clients: s.Clients, Pilot: s.Pilot, Weapon: s.Weapon, Network: s.Conditions, Length: s.Length, Overlays: s.Overlays, Prints: prints}, err
}

// RunTrial plays a trial, and adds to its result the flags that repeat it.
func (s Simulation) RunTrial(ctx context.Context, trial Trial) (Result, error) {
	result, err := trial.Run(ctx)
	skill := s.Match.Skill
	s.Match.Skill = match.Default().Skill // so that Flags leaves it out, since the default here is another
	result.Conditions.Flags = slices.Concat(
		[]string{"-clients", fmt.Sprint(s.Clients), "-pilot", string(s.Pilot), "-for", s.Length.String(), "-seed", fmt.Sprint(s.Match.Seed)},
		s.Match.Flags(), match.NetworkFlags(s.Conditions), s.Overlays.Flags())
	if skill != scripting.MixedSkill {
		result.Conditions.Flags = append(result.Conditions.Flags, "-skill", skill)
	}
	if s.Weapon != nil {
		result.Conditions.Flags = append(result.Conditions.Flags, "-weapon", s.Weapon.Spec().Name)
	}
	return result, err
}

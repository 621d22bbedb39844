package sound

// Sound names one of the game's sounds.
type Sound uint8

// The sounds.
const (
	Click Sound = iota // a menu's item is chosen
	Move               // a menu's focus moves
	Back               // a menu is left

	Rifle
	Plasma
	Scatter
	Rocket
	Rail
	Dart // a drone spits

	Hit      // the player's shot lands
	Hurt     // the player is hit
	Kill     // the player's shot kills
	Blast    // a rocket bursts
	Death    // an avatar dies
	Pop      // a drone dies
	Spawn    // an avatar enters
	Heal     // health is picked up
	Arm      // a weapon is picked up
	Door     // a door opens or shuts
	Wave     // a wave or a round begins
	Streak   // the player has made several kills in a row
	RoundEnd // a round is over

	soundCount
)

var recipes = [soundCount][]part{
	Click: {note(sine, 880, 0, 0.06, 0.25), note(sine, 1320, 0.04, 0.09, 0.22)},
	Move:  {note(sine, 660, 0, 0.04, 0.15)},
	Back:  {note(sine, 660, 0, 0.06, 0.22), note(sine, 440, 0.04, 0.09, 0.22)},

	Rifle:   {{noise, 6000, 900, 0, 0.08, 0.35}, {reed, 520, 110, 0, 0.07, 0.25}},
	Plasma:  {{brass, 1100, 260, 0, 0.13, 0.28}, {sine, 1650, 390, 0, 0.1, 0.12}},
	Scatter: {{noise, 4500, 300, 0, 0.26, 0.65}, {sine, 170, 50, 0, 0.14, 0.55}, {noise, 3000, 2000, 0.3, 0.03, 0.12}},
	Rocket:  {{noise, 500, 2600, 0, 0.42, 0.38}, {brass, 150, 60, 0, 0.2, 0.45}},
	Rail:    {{noise, 9000, 3000, 0, 0.06, 0.4}, {brass, 2400, 140, 0, 0.4, 0.3}, {sine, 90, 45, 0, 0.3, 0.5}, {sine, 1870, 1760, 0.02, 0.55, 0.1}},
	Dart:    {{sine, 300, 900, 0, 0.07, 0.16}},

	Hit:    {note(sine, 1480, 0, 0.06, 0.28), note(sine, 2220, 0, 0.04, 0.12)},
	Hurt:   {{reed, 190, 80, 0, 0.16, 0.42}, {noise, 1400, 300, 0, 0.1, 0.3}},
	Kill:   {note(sine, 1175, 0, 0.1, 0.28), note(sine, 1760, 0.07, 0.26, 0.3)},
	Blast:  {{noise, 2200, 90, 0, 0.65, 0.85}, {sine, 110, 32, 0, 0.45, 0.8}},
	Death:  {{brass, 420, 50, 0, 0.42, 0.38}, {noise, 3000, 200, 0, 0.35, 0.42}},
	Pop:    {{sine, 760, 170, 0, 0.08, 0.3}, {noise, 4000, 1000, 0, 0.05, 0.18}},
	Spawn:  {{sine, 260, 780, 0, 0.28, 0.22}, {sine, 390, 1170, 0.05, 0.28, 0.14}},
	Heal:   {note(sine, 523, 0, 0.12, 0.26), note(sine, 659, 0.06, 0.12, 0.26), note(sine, 784, 0.12, 0.22, 0.26)},
	Arm:    {{noise, 3500, 1500, 0, 0.04, 0.3}, note(reed, 330, 0.04, 0.08, 0.2), note(reed, 494, 0.1, 0.16, 0.2)},
	Door:   {{noise, 700, 250, 0, 0.26, 0.24}, {brass, 75, 100, 0, 0.24, 0.16}, {sine, 120, 60, 0.2, 0.08, 0.25}},
	Wave:   {note(brass, 147, 0, 0.45, 0.35), note(brass, 220, 0.2, 0.8, 0.35), note(brass, 110, 0.2, 0.8, 0.25)},
	Streak: {note(reed, 659, 0.15, 0.1, 0.2), note(reed, 880, 0.24, 0.1, 0.2), note(reed, 1319, 0.33, 0.3, 0.2)},
	RoundEnd: {
		note(brass, 392, 0, 0.25, 0.26), note(brass, 494, 0.14, 0.25, 0.26),
		note(brass, 587, 0.28, 0.9, 0.24), note(brass, 784, 0.42, 0.9, 0.2),
	},
}

// note is a part that holds its pitch.
func note(w wave, hertz, start, length, gain float64) part {
	return part{w, hertz, hertz, start, length, gain}
}

package match

import (
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/world"
)

// Loaded is a match whose levels and scripts have been read, so that a player's own program can host it.
type Loaded struct {
	Options Options
	Host    host.Options
}

// Load reads the match's levels and scripts. Guests need the password, and with noDebug they get no true positions.
func (m Options) Load(password string, noDebug bool) (Loaded, error) {
	options, err := m.HostOptions()
	options.Password, options.NoDebug = password, noDebug
	return Loaded{m, options}, err
}

// Direct makes the match one endless round with no fixtures, and has director run before each step.
func (l *Loaded) Direct(director func(*world.World)) {
	l.Host.Rules.Endless, l.Host.Levels[0].Fixtures, l.Host.Director = true, nil, director
}

// WatchScripts watches the files that the match's scripts came from. It returns nil if all are built in, or a mod's.
func (l Loaded) WatchScripts() *ScriptWatch {
	if l.Options.Mod != nil {
		return nil
	}
	return WatchScripts(l.Options.Scripts, l.Host.Scripts)
}

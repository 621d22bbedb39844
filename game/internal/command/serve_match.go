//go:build !js

package command

import (
	"io"

	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/server"
	"deadreckon/game/internal/session"
)

// oneMatch is the hosting of serve without -rooms.
type oneMatch struct {
	*session.Server
	recorder *demo.Recorder
}

func startMatch(c *configuration, results io.Writer) (_ hosting, listeners *server.Server, err error) {
	var m oneMatch
	options := c.host
	options.Finished = func(result room.Result) { writeResult(results, resultLine{Result: result}) }
	if m.recorder, err = c.demos.Start(); err != nil {
		return nil, nil, err
	}
	m.recorder.Attach(&options)
	if m.Server, err = session.Serve(options); err == nil {
		if listeners, err = server.Open(c.server, m.Server); err != nil {
			m.Close()
		}
	}
	if err != nil {
		_ = m.recorder.Close() // it has recorded nothing
		return nil, nil, err
	}
	m.ReloadOnSave(match.Loaded{Options: c.match, Host: options}.WatchScripts())
	return m, listeners, nil
}

func (m oneMatch) reconfigure(next *configuration) (err error) {
	if m.Do(func(h *host.Host) { err = h.Reconfigure(next.host) }); err == nil {
		m.ReloadOnSave(match.Loaded{Options: next.match, Host: next.host}.WatchScripts())
	}
	return err
}

func (m oneMatch) stop(log io.Writer) error {
	m.Close()
	return m.recorder.Finish(log)
}

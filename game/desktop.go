//go:build !js

package game

import (
	"io"

	"deadreckon/game/internal/command/admincmd"
	"deadreckon/game/internal/command/botcmd"
	"deadreckon/game/internal/command/labcmd"
	"deadreckon/game/internal/command/replaycmd"
	"deadreckon/game/internal/command/servecmd"
	"deadreckon/game/internal/command/sweepcmd"
	"deadreckon/game/internal/command/tournamentcmd"
)

var desktopCommands = []command{
	{"replay", "watch a demo, or print its summary, trace or a clip", "deadreckon replay match.demo", replaycmd.Run},
	{"serve", "host a match with no display", "deadreckon serve -listen :7777 -mode horde -password secret", Serve},
	{"bot", "join a host with real clients on autopilot", "deadreckon bot -join 127.0.0.1:7777 -clients 16 -net poor", Bot},
	{"admin", "run a command on a host", "deadreckon admin -join 127.0.0.1:7777 status", admincmd.Run},
	{"sim", "measure a match of autopilots in virtual time", "deadreckon sim -clients 8 -net average -algo sdr -json", Sim},
	{"sweep", "measure many settings, and plot error against bytes", "deadreckon sweep -algo sdr,exact -rate 10,20,30 -net average", sweepcmd.Run},
	{"tournament", "rank scripted bots", "deadreckon tournament mine.yhv yours.yhv hard", tournamentcmd.Run},
	{"script", "run a YHVML script by itself", "deadreckon script demo.yhv -steps 10", Script},
	{"check", "find the mistakes in scripts and levels", "deadreckon check mine.tmj bot.yhv", Check},
	{"lab", "measure the algorithms on traces, or repeat the paper", "deadreckon lab report match.csv -o report.html", Lab},
}

// Serve hosts a match with no display, until SIGINT or SIGTERM. The links to share go to stdout and the log to stderr.
func Serve(args []string, stdout, stderr io.Writer) error {
	return servecmd.Run(args, stdout, stderr)
}

// Bot joins a host with real clients on autopilot. It fails if any of them could not play.
func Bot(args []string, stdout, stderr io.Writer) error {
	return botcmd.Run(args, stdout, stderr)
}

// Lab runs one of the measurements: score, report, paper or sim.
func Lab(args []string, stdout, stderr io.Writer) error {
	return labcmd.Run(args, stdout, stderr)
}

//go:build !js

package command

var desktopCommands = []command{
	{"replay", "watch a demo, or print its summary, trace or a clip", "deadreckon replay match.demo", runReplay},
	{"serve", "host a match with no display", "deadreckon serve -listen :7777 -mode horde -password secret", runServe},
	{"bot", "join a host with real clients on autopilot", "deadreckon bot -join 127.0.0.1:7777 -clients 16 -net poor", runBot},
	{"admin", "run a command on a host", "deadreckon admin -join 127.0.0.1:7777 status", runAdmin},
	{"sim", "measure a match of autopilots in virtual time", "deadreckon sim -clients 8 -net average -algo sdr -json", runSim},
	{"sweep", "measure many settings, and plot error against bytes", "deadreckon sweep -algo sdr,exact -rate 10,20,30 -net average", runSweep},
	{"tournament", "rank scripted bots", "deadreckon tournament mine.yhv yours.yhv hard", runTournament},
	{"script", "run a YHVML script by itself", "deadreckon script demo.yhv -steps 10", runScript},
	{"check", "find the mistakes in scripts, levels and mods", "deadreckon check mine.tmj bot.yhv", runCheck},
	{"lab", "measure the algorithms on traces, or repeat the paper", "deadreckon lab report match.csv -o report.html", runLab},
}

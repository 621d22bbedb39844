package command

// A page only plays, so the other commands are left out of its download.
var desktopCommands []command

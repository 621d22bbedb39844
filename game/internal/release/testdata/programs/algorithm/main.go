package main

import (
	"os"

	"deadreckon/game"
	"deadreckon/net/reckon"
)

func init() {
	reckon.Register(reckon.Spec{Name: "eager", Summary: "tightens the threshold as an update ages",
		Params: []reckon.Param{{Name: "haste", Summary: "how fast the threshold shrinks", Default: 4}},
		Send: func(s reckon.Situation) bool {
			return s.Error > s.Threshold/(1+s.Config.Param("haste")*s.Age.Seconds())
		}})
}

func main() { os.Exit(game.Main(os.Args[1:], os.Stdout, os.Stderr)) }

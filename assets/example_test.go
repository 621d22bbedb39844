package assets_test

import (
	"fmt"
	"io/fs"

	"deadreckon/assets"
)

func Example() {
	names, _ := fs.Glob(assets.Scripts, "scripts/*.yhv")
	fmt.Println(names)
	// Output: [scripts/bot.yhv scripts/ctf.yhv scripts/drones.yhv scripts/fixtures.yhv scripts/gungame.yhv scripts/hill.yhv scripts/infection.yhv scripts/lastman.yhv]
}

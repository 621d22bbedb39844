package levels_test

import (
	"fmt"
	"log"

	"deadreckon/levels"
)

func ExampleLoad() {
	level, err := levels.Load("drydock") // or the path of a .tmj file
	if err != nil {
		log.Fatal(err)
	}
	for _, fixture := range level.Fixtures {
		if fixture.Kind == levels.Door {
			fmt.Println(fixture.Name, "of group", fixture.Group, "at", fixture.Box.Center())
		}
	}
	// Output:
	// west hatch of group lock at {387.5 375}
	// east hatch of group lock at {612.5 375}
}

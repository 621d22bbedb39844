package protocol

import (
	"reflect"
	"testing"

	"deadreckon/game/internal/world"
)

func sampleObjectives() (o world.Objectives) {
	o.SetMark(world.Mark{ID: 63, Shape: world.ShapeFlag, Color: world.ColorPurple, Label: "Zoë's", At: world.Vec{X: 1000, Y: 750}, Radius: 16, Carrier: 3, Progress: 0.25})
	o.SetMark(world.Mark{ID: 2, Shape: world.ShapeHazard, Box: world.Vec{X: 20, Y: 30}, Carrier: world.Nobody})
	o.SetMark(world.Mark{ID: 5, Radius: 600, Outside: true, Resize: world.Resize{From: 600, To: 1, Began: 1 << 31, Ends: 1<<31 + 99}})
	o.SetCounter(world.Counter{Label: "Left", Value: -70000, Color: world.ColorRed})
	o.Announce("Go", world.ColorBlue)
	o.Breeds = []world.Breed{{Name: "wasp", Color: world.ColorYellow}}
	o.SetBreedOf(world.FirstDrone+world.MaxDrones-1, 1)
	return o
}

func TestObjectivesFollowTheirChanges(t *testing.T) {
	var host, client world.Objectives
	for i, change := range []func(){
		func() { host = sampleObjectives() },
		func() { host.RemoveMark(2); host.Marks[1].Carrier = world.Nobody },
		func() { host.SetCounter(world.Counter{Label: "More"}); host.Announce("Go", world.ColorBlue) },
		func() { host.RemoveCounter("Left"); host.SetBreedOf(world.FirstDrone+world.MaxDrones-1, 0) },
	} {
		told := host.Clone()
		change()
		m, err := Decode(Encode(ObjectivesChange(&told, &host)))
		if err != nil {
			t.Fatal(err)
		}
		m.(*Objectives).Apply(&client)
		if client.Revision = host.Revision; !reflect.DeepEqual(client, host) || ObjectivesChange(&client, &host) != nil {
			t.Errorf("after change %d the client has %+v, not %+v", i, client.Marks, host.Marks)
		}
	}
}

// Whatever decodes must be safe to index the view's tables with.
func FuzzObjectives(f *testing.F) {
	sample := sampleObjectives()
	f.Add(Encode(ObjectivesChange(&world.Objectives{}, &sample))[1:])
	f.Fuzz(func(t *testing.T, body []byte) {
		m, err := Decode(append(Encode(new(Objectives))[:1], body...))
		if err != nil {
			return
		}
		var o world.Objectives
		m.(*Objectives).Apply(&o)
		for _, mark := range o.Marks {
			if mark.ID >= world.MaxMarks || int(mark.Shape) >= len(world.ShapeNames) || int(mark.Color) >= len(world.ColorNames) ||
				mark.Carrier != world.Nobody && int(mark.Carrier) >= world.MaxBodies {
				t.Errorf("%+v", mark)
			}
		}
		if len(o.BreedOf) > world.MaxDrones || len(o.Counters) > 2*world.MaxCounters {
			t.Errorf("%d drones and %d counters", len(o.BreedOf), len(o.Counters))
		}
	})
}

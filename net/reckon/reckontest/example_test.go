package reckontest_test

import (
	"fmt"

	"deadreckon/net/reckon"
	"deadreckon/net/reckon/reckontest"
)

func ExampleTestSpec() {
	strict := reckon.Spec{Name: "strict", Summary: "sends at half the threshold",
		Send: func(s reckon.Situation) bool { return s.Error > s.Threshold/2 }}
	fmt.Println(reckontest.TestSpec(strict))
	// Output: <nil>
}

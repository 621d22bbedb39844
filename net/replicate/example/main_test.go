//go:build !js

package main

func Example() {
	main()
	// Output:
	// the host says welcome
	// thing 1 rests 5.0 m east and 1.0 m up
}

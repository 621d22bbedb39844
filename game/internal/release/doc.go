// Package release has only tests. They fail if today's code breaks a release: the
// programs in its manual, its flags, JSON keys and routes, and the files that people
// stored with it. They need no old build.
//
// The files in testdata were written by the released code, or copied from its manual.
// Never edit a line of them. To hold a new release too, run the tests there with
// -hold, which adds to the lists.
package release

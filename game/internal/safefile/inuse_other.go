//go:build !unix

package safefile

import "os"

// hold has nothing to do, since Windows itself refuses to remove an open file.
func hold(*os.File) (inUse bool) { return false }

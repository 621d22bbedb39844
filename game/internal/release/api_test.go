//go:build unix

package release

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestExportedAPI(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the module")
	}
	desktop := exportedAPI(t, nil, "deadreckon/game", "deadreckon/game/behavior/...", "deadreckon/net/...", "deadreckon/levels", "deadreckon/assets")
	browser := exportedAPI(t, []string{"GOOS=js", "GOARCH=wasm"}, "deadreckon/net/transport/browser")
	holdList(t, "api.txt", append(desktop, browser...))
}

// exportedAPI lists what other modules can use of some packages, a line for each fact.
func exportedAPI(t *testing.T, env []string, patterns ...string) (lines []string) {
	list := exec.Command("go", append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}}\t{{.DepOnly}}\t{{.Export}}"}, patterns...)...)
	list.Env, list.Stderr = append(os.Environ(), env...), os.Stderr
	listing, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	var public []string
	exportFiles := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		exportFiles[fields[0]] = fields[2]
		if fields[1] == "false" && fields[2] != "" && !strings.Contains(fields[0], "/internal") {
			public = append(public, fields[0])
		}
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exportFiles[path]) })
	for _, path := range public {
		pkg, err := packages.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				for _, fact := range facts(pkg.Scope().Lookup(name)) {
					lines = append(lines, strings.TrimPrefix(path, "deadreckon/")+"."+name+" "+fact)
				}
			}
		}
	}
	return lines
}

func facts(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s = %s", typeText(object.Type()), object.Val())}
	case *types.TypeName:
		return typeFacts(object.Type())
	}
	return []string{typeText(object.Type())}
}

func typeFacts(named types.Type) (lines []string) {
	if types.Comparable(named) {
		lines = append(lines, "comparable")
	}
	switch under := named.Underlying().(type) {
	case *types.Interface: // one line, since a new method would break those who implement it
		var methods []string
		for method := range under.Methods() {
			methods = append(methods, method.Name()+" "+typeText(method.Type()))
		}
		return append(lines, "interface "+strings.Join(methods, "; "))
	case *types.Struct:
		lines = append(lines, "struct")
		for field := range under.Fields() {
			if field.Exported() {
				lines = append(lines, "field "+field.Name()+" "+typeText(field.Type()))
			}
		}
	default:
		lines = append(lines, "is "+typeText(under))
	}
	for receiver, of := range map[string]types.Type{"value": named, "pointer": types.NewPointer(named)} {
		for method := range types.NewMethodSet(of).Methods() {
			if method.Obj().Exported() {
				lines = append(lines, fmt.Sprintf("%s method %s %s", receiver, method.Obj().Name(), typeText(method.Type())))
			}
		}
	}
	return lines
}

// typeText leaves out the names of parameters, which no caller depends on.
func typeText(t types.Type) string {
	signature, isFunc := t.(*types.Signature)
	if !isFunc {
		return types.TypeString(t, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple) string {
		var texts []string
		for v := range tuple.Variables() {
			texts = append(texts, typeText(v.Type()))
		}
		return strings.Join(texts, ", ")
	}
	variadic := ""
	if signature.Variadic() {
		variadic = "..."
	}
	return fmt.Sprintf("func(%s%s) (%s)", list(signature.Params()), variadic, list(signature.Results()))
}

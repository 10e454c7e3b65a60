package style

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

// maxTerms is the most operands that && and || may join in one expression.
const maxTerms = 4

// terms counts the operands of && and ||, through brackets and negations.
func terms(e ast.Expr) int {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return terms(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return terms(e.X)
		}
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return terms(e.X) + terms(e.Y)
		}
	}
	return 1
}

// hasSideEffect reports whether the statement in a header does more than declare
// variables or take an error.
func hasSideEffect(header ast.Stmt) bool {
	assignment, ok := header.(*ast.AssignStmt)
	if !ok {
		return header != nil
	}
	last, isName := assignment.Lhs[len(assignment.Lhs)-1].(*ast.Ident)
	takesError := isName && last.Name == "err"
	return assignment.Tok != token.DEFINE && !takesError
}

// faults lists where one file breaks the rules.
func faults(name string, source []byte) ([]string, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var found []string
	report := func(n ast.Node, fault string) {
		found = append(found, fmt.Sprintf("%s:%d: %s", name, positions.Position(n.Pos()).Line, fault))
	}
	ast.Inspect(file, func(n ast.Node) bool {
		var header ast.Stmt
		switch n := n.(type) {
		case *ast.BinaryExpr:
			if count := terms(n); count > maxTerms {
				report(n, fmt.Sprintf("a condition of %d terms; name its parts", count))
				return false // its parts would be reported again
			}
		case *ast.IfStmt:
			header = n.Init
		case *ast.SwitchStmt:
			header = n.Init
		}
		if hasSideEffect(header) {
			report(header, "a side effect in a header; put it on a line of its own")
		}
		return true
	})
	return found, nil
}

func TestConditionsArePlain(t *testing.T) {
	module, checked := os.DirFS("../../.."), 0
	err := fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isHidden := name != "." && strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && (isHidden || entry.Name() == "testdata") {
			return fs.SkipDir
		}
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		source, err := fs.ReadFile(module, name)
		if err != nil {
			return err
		}
		found, err := faults(name, source)
		for _, fault := range found {
			t.Error(fault)
		}
		checked++
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if checked == 0 {
		t.Error("no file was checked")
	}
}

func TestTheRulesCatchEachKindOfFault(t *testing.T) {
	const long, sideEffect, plain = "terms", "side effect", ""
	for statement, want := range map[string]string{
		`if a && b && c && d && e {}`:               long,
		`return a || b && !(c || d || e)`:           long,
		`ok := f(a || b || c || d || e || g)`:       long,
		`switch { case a && b && c && d && e: }`:    long,
		`if touch(); a {}`:                          sideEffect,
		`if n++; n > 1 {}`:                          sideEffect,
		`if line = trim(line); line != "" {}`:       sideEffect,
		`if a {} else if p.dir, ok = find(); ok {}`: sideEffect,
		`switch n += 2; n {}`:                       sideEffect,
		`return a && b || c && d`:                   plain,
		`return a+b+c+d+e > 0`:                      plain,
		`if v, ok := m[k]; ok {}`:                   plain,
		`if v, err = read(); err != nil {}`:         plain,
	} {
		found, err := faults("p.go", []byte("package p\nfunc f() {\n"+statement+"\n}"))
		if err != nil {
			t.Fatal(err)
		}
		caught := len(found) == 1 && strings.Contains(found[0], want)
		if want == plain && len(found) > 0 || want != plain && !caught {
			t.Errorf("%s gave %q, want %q", statement, found, want)
		}
	}
}

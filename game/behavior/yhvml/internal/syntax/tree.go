package syntax

// File is a whole source.
type File struct {
	Members
	Entities []*Entity
	// Skipped holds the names passed over after mistakes. One of them may have been a declaration.
	Skipped map[string]bool
	// NotUTF8 holds the first place of each string or name that is not UTF-8.
	NotUTF8 []Pos
}

// Members are what a file or an entity declares besides entities, attributes and behaviours.
type Members struct {
	Consts []*Var
	Funcs  []*Func
}

// Entity declares a kind of entity.
type Entity struct {
	Role Name // the word before its name, unless that is "entity"
	Name Name
	Members
	Settings   []*Var // with no Type
	Attributes []*Var
	Behaviors  []*Behavior
}

// Type is a name, or a list of Item.
type Type struct {
	Name
	Item *Type
}

// Var declares an attribute, a constant, a parameter or a local variable.
type Var struct {
	Name
	Type         Type
	Value        Expr // may be nil
	Presentation bool
}

// Func declares a function.
type Func struct {
	Name   Name
	Result Type
	Params []*Var
	Body   *Block
}

// Behavior declares a behaviour.
type Behavior struct {
	Func
	External    bool
	Trigger     Name // empty for none
	TriggerArgs []Expr
	Deadline    Expr // may be nil
}

// Expr is an expression.
type Expr interface{ Position() Pos }

// The expressions. An operator's Pos is that of its sign.
type (
	// Name is an identifier, or one of true, false, none and self.
	Name struct {
		Pos
		Text string
	}
	Number struct {
		Pos
		Value float64
		Whole bool
	}
	String struct {
		Pos
		Value string
	}
	List struct {
		Pos
		Items []Expr
	}
	Unary struct {
		Pos
		Op string
		X  Expr
	}
	Binary struct {
		Pos
		Op   string
		X, Y Expr
	}
	Choice struct {
		Pos
		If, Then, Else Expr
	}
	Field struct {
		Name
		Of Expr
	}
	Index struct {
		Pos
		Of, At Expr
	}
	Call struct {
		Pos
		Callee Expr
		Args   []Expr
	}
	// Bad stands for something that has been reported.
	Bad struct{ Pos }
)

// Stmt is a statement. A Call or a Bad is one too.
type Stmt interface{ Position() Pos }

// The statements.
type (
	Block struct {
		Pos
		Stmts []Stmt
	}
	Declare struct {
		Pos
		Vars []*Var
	}
	// Assign has an Op of "" for =, or "+" for += and ++, and so on.
	Assign struct {
		Pos
		Op        string
		To, Value Expr
	}
	If struct {
		Pos
		Cond       Expr
		Then, Else Stmt
	}
	// Loop is for, while, or (with TestLast) do. Only Body is never nil.
	Loop struct {
		Pos
		Init, Post, Body Stmt
		Cond             Expr
		TestLast         bool
	}
	Each struct {
		Pos
		Item *Var
		In   Expr
		Body Stmt
	}
	Return struct {
		Pos
		Value Expr
	}
	// Jump is break or continue.
	Jump struct{ Name }
)

package model

import (
	"errors"
	"maps"
)

// A Server is a PostgreSQL server, as far as deletion is concerned.
type Server map[External]*Entry

// An External is a role, a database, or a schema, extension or grant in a database.
type External struct{ Kind, Database, Name string }

// Database returns the External of a database.
func Database(name string) External { return External{Kind: "Database", Name: name} }

// An Entry is what exists in the server.
type Entry struct {
	// Role owns it, or for a grant, receives it.
	Role string
	// Tables says that a table depends on it. A drop loses them.
	Tables bool
}

// CreateTables puts data into all that exists.
func (s Server) CreateTables() {
	for id, entry := range s {
		entry.Tables = id.Kind != "Role" && id.Kind != "Grant"
	}
}

func (s Server) put(id External, role string) error {
	if role != "" && s[External{Kind: "Role", Name: role}] == nil {
		return errors.New("the role does not exist")
	}
	if id.Database != "" && s[Database(id.Database)] == nil {
		return errors.New("the database does not exist")
	}
	if s[id] == nil {
		s[id] = &Entry{}
	}
	s[id].Role = role
	return nil
}

func (s Server) drop(id External, cascade bool) error {
	switch id.Kind {
	case "Database":
		maps.DeleteFunc(s, func(inside External, _ *Entry) bool { return inside.Database == id.Name })
	case "Role":
		for _, entry := range s {
			if entry.Role == id.Name {
				return errors.New("some objects depend on the role")
			}
		}
	default:
		if s[id].Tables && !cascade {
			return errors.New("a table depends on it")
		}
	}
	delete(s, id)
	return nil
}

package main

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unicode/utf8"
)

// Above any real document: the kernel's largest filter stack is 256 KiB, and argv and the environment a few MiB.
const maxDocumentBytes = 16 << 20

// readStrictly decodes a JSON file that every reader would understand alike. json.Unmarshal would accept a key in
// another letter case, a repeated key and null, and so could enforce something other than what the analyzer read.
// A field is required unless it is tagged omitempty.
func readStrictly(step, name string, into any) error {
	text, err := readFile(name, maxDocumentBytes)
	switch {
	case err == syscall.EFBIG:
		return stepErrorf(step, "it is larger than %d MiB", maxDocumentBytes>>20)
	case err != nil:
		return stepErrorf(step, "%s: %w", name, err)
	case !utf8.Valid(text):
		return stepErrorf(step, "it is not UTF-8")
	case !json.Valid(text):
		return inStep(step, json.Unmarshal(text, new(any)))
	}
	d := &document{string(text)}
	err = d.decode(reflect.ValueOf(into).Elem(), "")
	// A newer version explains unknown keys better than the keys do.
	if b, ok := into.(*bundle); ok && err != nil {
		if json.Unmarshal(text, b); b.Version > bundleVersion {
			return b.checkVersion()
		}
	}
	return inStep(step, err)
}

// A document is what is left of a text that json.Valid has accepted, so reading it needs no check of the syntax.
type document struct{ rest string }

// peek returns the first byte of the next token. Commas and colons tell nothing in a valid text.
func (d *document) peek() byte {
	d.rest = strings.TrimLeft(d.rest, " \t\r\n,:")
	return d.rest[0]
}

func (d *document) take(length int) (token string) {
	token, d.rest = d.rest[:length], d.rest[length:]
	return token
}

func (d *document) skip(mark byte) bool { return d.peek() == mark && d.take(1) != "" }

// word takes a number, true or false.
func (d *document) word() string {
	return d.take(len(d.rest) - len(strings.TrimLeft(d.rest, "+-.0123456789Eaeflrstu")))
}

func (d *document) text() (value string) {
	end, escaped := 1, false
	for ; d.rest[end] != '"'; end++ {
		if d.rest[end] == '\\' {
			end, escaped = end+1, true
		}
	}
	quoted := d.take(end + 1)
	if !escaped {
		return quoted[1:end]
	}
	json.Unmarshal([]byte(quoted), &value)
	return value
}

func (d *document) decode(v reflect.Value, at string) error {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	first, expected := d.peek(), "a whole number in range"
	switch kind := v.Kind(); {
	case first == 'n':
		return fmt.Errorf("%q is null", at)
	case kind == reflect.Struct || kind == reflect.Map:
		if expected = "an object"; d.skip('{') {
			return d.members(v, strings.TrimPrefix(at+".", "."))
		}
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		if expected = "base64"; first == '"' {
			if data, err := base64.StdEncoding.DecodeString(d.text()); err == nil {
				v.SetBytes(data)
				return nil
			}
		}
	case kind == reflect.Slice:
		if expected = "an array"; d.skip('[') {
			return d.elements(v, at)
		}
	case kind == reflect.String:
		if expected = "a string"; first == '"' {
			v.SetString(d.text())
			return nil
		}
	case kind == reflect.Bool:
		if expected = "true or false"; first == 't' || first == 'f' {
			v.SetBool(d.word() == "true")
			return nil
		}
	case v.CanUint():
		if n, err := strconv.ParseUint(d.word(), 10, v.Type().Bits()); err == nil {
			v.SetUint(n)
			return nil
		}
	default:
		if n, err := strconv.ParseInt(d.word(), 10, v.Type().Bits()); err == nil {
			v.SetInt(n)
			return nil
		}
	}
	return fmt.Errorf("%q must be %s", at, expected)
}

func (d *document) elements(list reflect.Value, at string) (err error) {
	for i := 0; err == nil && !d.skip(']'); i++ {
		list.Grow(1)
		list.SetLen(i + 1)
		err = d.decode(list.Index(i), at+"["+strconv.Itoa(i)+"]")
	}
	return err
}

func (d *document) members(v reflect.Value, prefix string) error {
	var keys, required []string
	if v.Kind() == reflect.Map {
		v.Set(reflect.MakeMap(v.Type()))
	} else {
		for i := range v.NumField() {
			key, _, optional := strings.Cut(v.Type().Field(i).Tag.Get("json"), ",")
			if keys = append(keys, key); !optional {
				required = append(required, key)
			}
		}
	}
	seen := map[string]bool{}
	for !d.skip('}') {
		key := d.text()
		var err error
		if seen[key] {
			err = fmt.Errorf("%q is repeated", prefix+key)
		} else if v.Kind() == reflect.Map {
			member := reflect.New(v.Type().Elem()).Elem()
			err = d.decode(member, prefix+key)
			v.SetMapIndex(reflect.ValueOf(key), member)
		} else if i := slices.Index(keys, key); i >= 0 {
			err = d.decode(v.Field(i), prefix+key)
		} else {
			err = fmt.Errorf("unknown key %q", prefix+key)
		}
		if err != nil {
			return err
		}
		seen[key] = true
	}
	for _, key := range required {
		if !seen[key] {
			return fmt.Errorf("%q is absent", prefix+key)
		}
	}
	return nil
}

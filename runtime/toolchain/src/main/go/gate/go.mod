module joulebox.dev/gate

go 1.26

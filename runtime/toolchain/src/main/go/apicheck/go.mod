module joulebox.dev/apicheck

go 1.26

module joulebox/warden

go 1.26

module joulebox/client

go 1.26

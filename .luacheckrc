std = "max"
max_line_length = 120
exclude_files = {"build/"}
include_files = {"**/*.lua", "rockspec/*.rockspec", ".busted", ".luacheckrc"}

-- A file that runs inside a host says so in its first lines, as in "-- luacheck: globals love".
files["spec/"] = {std = "+busted"}

-- Builds the land in columns.bin, and the landmarks in world.json, a chunk at a time.
local folder = minetest.get_modpath("skerry")

local function run(name, ...)
	return assert(loadfile(folder .. "/" .. name))(...)
end

local file = assert(io.open(folder .. "/world.json", "rb"))
local world = minetest.parse_json(file:read("*a"))
file:close()

local columns = run("columns.lua", world, folder)
local build_land = run("land.lua", world, columns)
local raise_landmarks = run("landmarks.lua", world, columns)

minetest.set_mapgen_setting("mg_name", "singlenode", true)
minetest.register_on_generated(function(low, high)
	build_land(low, high)
	raise_landmarks(low, high)
end)

local spawn = vector.new(world.spawn.x, columns.top(world.spawn) + 1, world.spawn.z)

local function to_spawn(player)
	player:set_pos(spawn)
	player:set_look_horizontal(minetest.dir_to_yaw({
		x = world.ring.x - spawn.x, y = 0, z = world.ring.z - spawn.z,
	}))
end

minetest.register_on_newplayer(to_spawn)
minetest.register_on_respawnplayer(function(player)
	local bed = minetest.global_exists("beds") and beds.spawn[player:get_player_name()]
	if not bed then
		to_spawn(player)
		return true
	end
end)

skerry = { spawn = spawn } -- for other mods

-- Loads the columns in asked.json, writes their blocks to found.json, and stops the server.
local folder = minetest.get_worldpath()
local asked = minetest.parse_json(io.open(folder .. "/asked.json"):read("*a"))
local LOWEST, HIGHEST = -32, 47

local function report()
	local found = { spawn = skerry.spawn, columns = {} }
	for number, place in ipairs(asked) do
		local blocks, labels = {}, {}
		for y = LOWEST, HIGHEST do
			local at = vector.new(place.x, y, place.z)
			blocks[#blocks + 1] = minetest.get_node(at).name
			labels[#labels + 1] = minetest.get_meta(at):get_string("infotext")
		end
		local light = minetest.get_node_light(vector.new(place.x, HIGHEST, place.z), 0.5)
		found.columns[number] = { blocks = blocks, labels = labels, light = light }
		if place.door_y then
			local door = doors.get(vector.new(place.x, place.door_y, place.z))
			found.columns[number].opens = door ~= nil and not door:state() and door:open() and door:state()
		end
	end
	minetest.safe_file_write(folder .. "/found.json", minetest.write_json(found))
	minetest.request_shutdown()
end

minetest.after(0, function()
	local waiting = #asked
	for _, place in ipairs(asked) do
		local low, high = vector.new(place.x, LOWEST, place.z), vector.new(place.x, HIGHEST, place.z)
		minetest.emerge_area(low, high, function(_, _, blocks_left)
			waiting = waiting - (blocks_left == 0 and 1 or 0)
			if waiting == 0 then
				minetest.after(0, report)
			end
		end)
	end
end)

-- Fills the boxes in boxes.json, in order, once the land of their chunk is there.
-- A box is its lowest x, y and z, its highest, the name of its block and the way that it faces.
local file = assert(io.open(minetest.get_modpath("skerry_towns") .. "/boxes.json", "rb"))
local boxes = minetest.parse_json(file:read("*a"))
file:close()

for _, box in ipairs(boxes) do
	assert(minetest.registered_nodes[box[7]], "the game has no block " .. box[7])
end

minetest.register_on_generated(function(low, high)
	for _, box in ipairs(boxes) do
		for x = math.max(box[1], low.x), math.min(box[4], high.x) do
			for z = math.max(box[3], low.z), math.min(box[6], high.z) do
				for y = math.max(box[2], low.y), math.min(box[5], high.y) do
					minetest.set_node(vector.new(x, y, z), { name = box[7], param2 = box[8] })
				end
			end
		end
	end
end)

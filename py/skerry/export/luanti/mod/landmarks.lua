-- The ring of rune stones, and a signpost at each named place.
local world, columns = ...

local DEEPEST_CUT = 3 / 16
local SLAB = "default:stone"
local FACING_SOUTH = 4

-- A block whose front is cut, cell by cell, as deep as the rune is likely there.
local function carving(cells)
	local boxes, cell = { { -0.5, -0.5, DEEPEST_CUT - 0.5, 0.5, 0.5, 0.5 } }, 1 / #cells
	for row, depths in ipairs(cells) do
		for column, depth in ipairs(depths) do
			local right, bottom = column * cell - 0.5, 0.5 - row * cell
			local front = depth * DEEPEST_CUT - 0.5
			boxes[#boxes + 1] = { right - cell, bottom, front, right, bottom + cell, 0 }
		end
	end
	return { type = "fixed", fixed = boxes }
end

local pieces = {} -- each a position, a node and perhaps a label

-- From the ground to the given height above it, or above the water, where `node` goes.
local function pillar(place, block, height, node, label)
	local column = columns.at(place.x, place.z)
	local top = vector.new(place.x, column.water + height, place.z)
	for y = column.ground + 1, top.y - 1 do
		pieces[#pieces + 1] = { at = vector.new(top.x, y, top.z), node = { name = block } }
	end
	pieces[#pieces + 1] = { at = top, node = node, label = label }
	return top
end

for number, rune in ipairs(world.runes) do
	local name, stone = "skerry:rune_" .. number, "default_stone.png"
	local face = stone .. "^skerry_rune_" .. number .. ".png"
	minetest.register_node(name, {
		description = rune.title,
		drawtype = "nodebox",
		node_box = carving(rune.cells),
		selection_box = { type = "regular" },
		collision_box = { type = "regular" },
		tiles = { stone, stone, stone, stone, face, face },
		paramtype = "light",
		paramtype2 = "facedir",
		light_source = 7,
		groups = { cracky = 2 },
		sounds = default.node_sound_stone_defaults(),
	})
	local place = world.stones[number]
	local outward = vector.new(place.x - world.ring.x, 0, place.z - world.ring.z)
	local node = { name = name, param2 = minetest.dir_to_facedir(outward) }
	local top = pillar(place, SLAB, 2, node, rune.title)
	for above = 1, 1 + number % 2 do
		pieces[#pieces + 1] = { at = vector.offset(top, 0, above, 0), node = { name = SLAB } }
	end
end

for _, sign in ipairs(world.signs) do
	if sign.x ~= world.spawn.x or math.abs(sign.z - world.spawn.z) > 1 then
		local lamp = { name = "default:meselamp" }
		local side = vector.offset(pillar(sign, "default:cobble", 3, lamp, sign.text), 0, -1, -1)
		local board = { name = "default:sign_wall_wood", param2 = FACING_SOUTH }
		pieces[#pieces + 1] = { at = side, node = board, label = sign.text }
	end
end

return function(low, high)
	local area = VoxelArea:new({ MinEdge = low, MaxEdge = high })
	for _, piece in ipairs(pieces) do
		if area:containsp(piece.at) then
			minetest.set_node(piece.at, piece.node)
			if piece.label then
				local meta = minetest.get_meta(piece.at)
				meta:set_string("text", piece.label)
				meta:set_string("infotext", piece.label)
			end
		end
	end
end

function [crc, ok, frames] = crc_packets(payload, flips) %#codegen
% Append CRC-32 to each row, corrupt some bits, and check the frames again.
persistent table
if isempty(table)
    table = zeros(256, 1, 'uint32');
    for n = 0:255
        c = uint32(n);
        for k = 1:8
            if bitand(c, 1)
                c = bitxor(uint32(hex2dec('EDB88320')), bitshift(c, -1));
            else
                c = bitshift(c, -1);
            end
        end
        table(n+1) = c;
    end
end
nPackets = size(payload, 1);
crc = zeros(nPackets, 1, 'uint32');
frames = [payload, zeros(nPackets, 4, 'uint8')];
parfor p = 1:nPackets
    crc(p) = checksum(payload(p, :), table);
end
for p = 1:nPackets
    frames(p, end-3:end) = typecast(crc(p), 'uint8');
end
for f = flips
    frames(f(1), f(2)) = bitxor(frames(f(1), f(2)), uint8(2^f(3)));
end
ok = arrayfun(@(p) checksum(frames(p, 1:end-4), table) == typecast(frames(p, end-3:end), 'uint32'), 1:nPackets);
end

function c = checksum(bytes, table)
c = intmax('uint32');
for b = bytes
    c = bitxor(table(bitand(bitxor(c, uint32(b)), 255) + 1), bitshift(c, -8));
end
c = bitcmp(c);
end

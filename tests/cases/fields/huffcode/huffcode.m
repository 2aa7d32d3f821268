function [bits, avglen, crc, codes] = huffcode(data)
%HUFFCODE Huffman-encode a byte stream
sym = unique(data);
p = histc(double(data), double(sym)) / numel(data);
n = length(sym);
codes = repmat({''}, 1, n);
groups = num2cell(1:n); w = p;
while numel(groups) > 1
    [w, order] = sort(w); groups = groups(order);
    for s = groups{1}, codes{s} = ['0' codes{s}]; end
    for s = groups{2}, codes{s} = ['1' codes{s}]; end
    groups = [{[groups{1:2}]}, groups(3:end)];
    w = [w(1)+w(2), w(3:end)];
end
avglen = sum(p .* cellfun('length', codes));
[~, loc] = ismember(data, sym);
bits = [codes{loc}] == '1';
crc = 0; k = 1;
while k <= numel(data)
    crc = bitxor(crc, bitshift(uint16(data(k)), 8));
    for b = 1:8
        if bitand(crc, hex2dec('8000')), crc = bitxor(bitshift(crc,1), hex2dec('1021'));
        else crc = bitshift(crc,1); end
    end
    k = k + 1;
end

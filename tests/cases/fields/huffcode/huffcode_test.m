[b,a,c,codes]=huffcode(uint8('this is an example of a huffman tree'));
fprintf('%s ', codes{:}); fprintf('%d\n', sum(b));

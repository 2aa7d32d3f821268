function r = bit_formats(v, c, k, u, s, two, three, w)
% Bits and number bases.
r.bitcmp = bitcmp(u);
r.bitcmp_2 = bitcmp(k);  % Worked: int8([-101 6 -91; -51 -4 127])
r.bitcmp_3 = bitcmp(v, 'uint8');  % Octave: 255 - v
r.bitget = bitget(u, 3);  % Octave: uint8(bitget(u, 3))
r.bitget_2 = bitget(v(6), 4:-1:1);  % Octave: double(bitget(v(6), 4:-1:1))
r.bitget_3 = bitget(k, 8);  % Worked: int8([0 1 0; 0 0 1])
r.bitset = bitset(u, two);
r.bitset_2 = bitset(v, 1, 0);
r.swapbytes = swapbytes(w);
r.swapbytes_2 = swapbytes(int16(k));
r.swapbytes_3 = swapbytes(swapbytes(s));
r.dec2bin = dec2bin(v);
r.dec2bin_2 = dec2bin(u(2), 6);
r.dec2bin_3 = dec2bin(-three);  % Worked: '11111101'
r.dec2hex = dec2hex(w);
r.dec2hex_2 = dec2hex(intmax('uint64') - two);  % Worked: 'FFFFFFFFFFFFFFFD'
r.dec2base = dec2base(v * 11, three);
r.bin2dec = bin2dec(dec2bin(u));
r.bin2dec_2 = bin2dec('1 0 1');
r.hex2dec = hex2dec(lower(dec2hex(w)));
r.base2dec = base2dec(dec2base(v * 100, 36), 36);
r.num2hex = num2hex(c);
r.num2hex_2 = num2hex(s(1));
r.hex2num = hex2num(num2hex(c));
r.hex2num_2 = hex2num('4');
end

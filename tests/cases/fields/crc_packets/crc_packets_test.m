payload = uint8(mod((1:7)' * (1:20).^2, 256));
payload(1, 1:9) = '123456789';
[crc, ok, frames] = crc_packets(payload, [2 5; 3 22; 0 7]);
disp(dec2hex(crc));
fprintf('%d', ok); fprintf(' %s %d\n', class(frames), sum(double(frames(:))));

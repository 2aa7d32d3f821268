function z = state_after_error(a, places, way)
% A bad subscript stops the call before anything later is printed, returned or kept.
persistent calls held
if isempty(calls)
    calls = 0;
    held = zeros(size(a));
end
z = 0;
switch way
    case 1
        y = a(places);
        fprintf('gathered\n');
        z = sum(y);
    case 2
        y = a(places);
        if a(1) > 0
            return
        end
        z = sum(y);
    case 3
        y = a(places);
        calls = calls + 1;
        z = sum(y);
    case 4
        held = held + a(places);
    case 5
        held(places - 1) = a;
    case 6
        y = zeros(size(a));
        for k = 1:numel(a)
            y(k) = a(places(k));
        end
        held(:) = held + 1;
        z = sum(y);
    case 7
        % The trips before the bad one take effect, and those after it do not.
        places = circshift(places, 300);
        for k = 1:numel(a)
            held(k) = held(k) + 1;
            calls = calls + 1;
            held(k) = held(k) + a(places(k));
        end
    case 8
        places = reshape(circshift(places, 300), 20, 30);
        for j = 1:30
            for i = 1:20
                bin = mod(a(places(i, j)), 7) + 1;
                held(bin) = held(bin) + j;
            end
        end
    case 9
        for k = 1:numel(a)
            held(k) = places(601 - k);
            held(k) = a(held(k));
        end
end
z = z + calls + sum(held);
end

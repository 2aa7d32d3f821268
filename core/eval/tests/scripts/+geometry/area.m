function a = area(width, height)
a = width * height;
end

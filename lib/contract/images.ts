export const IMAGE_PATH = '/api/image';
export const IMAGE_FILE = /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i;
export const LARGEST_IMAGE = 10 * 1024 * 1024;

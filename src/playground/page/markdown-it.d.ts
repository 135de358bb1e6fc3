// The build copies the library's browser file to this name.
export { default } from 'markdown-it';

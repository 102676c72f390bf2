// The bundler gathers style sheets that are imported.
declare module '*.css';
